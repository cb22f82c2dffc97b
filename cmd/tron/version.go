package main

import (
	"fmt"
	"io"
	"runtime"

	"github.com/spf13/cobra"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/cmd/internal/cli"
)

func versionCommand() *cobra.Command {
	var format cli.Format
	cmd := &cobra.Command{
		Use:     "version",
		Short:   "Show the version, and the kernels that run here",
		Example: "  tron version --format json",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			v := struct {
				Version  string   `json:"version"`
				Go       string   `json:"go"`
				Platform string   `json:"platform"`
				Kernels  []string `json:"kernels"`
			}{cli.Version(), runtime.Version(), runtime.GOOS + "/" + runtime.GOARCH, nil}
			for _, k := range bitboard.Kernels() {
				v.Kernels = append(v.Kernels, k.String())
			}
			return format.Print(cmd, cli.Report{JSON: v, Text: func(w io.Writer) {
				fmt.Fprintf(w, "tron %s, %s %s\nkernels: %s\n", v.Version, v.Go, v.Platform, list(v.Kernels))
			}})
		},
	}
	format.AddWithoutCSV(cmd)
	return cmd
}
