// Gives Node the functions that CodinGame's JavaScript bots call:
//   node --require ./codingame.js bot.js
const fs = require("fs"), { format } = require("util");
const buffer = Buffer.alloc(4096);
let unread = "";

globalThis.readline = () => {
  while (!unread.includes("\n")) {
    const n = fs.readSync(0, buffer);
    if (n === 0) process.exit();
    unread += buffer.toString("latin1", 0, n);
  }
  const line = unread.slice(0, unread.indexOf("\n"));
  unread = unread.slice(line.length + 1);
  return line;
};
// A bot's loop never lets Node send what it has queued, so these write at once.
const writer = fd => (...values) => { fs.writeFileSync(fd, format(...values) + "\n"); };
globalThis.print = console.log = writer(1);
globalThis.printErr = console.error = console.warn = writer(2);
