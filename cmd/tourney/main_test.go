package main

import (
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/tron/tron/cmd/internal/clitest"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"tourney": main}) }

func TestScripts(t *testing.T) { clitest.Scripts(t, "tourney") }
