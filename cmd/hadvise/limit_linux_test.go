package main

import (
	"os"
	"os/exec"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
)

const asProgram = "HADVISE_TEST_AS_PROGRAM"

func TestMain(m *testing.M) {
	if os.Getenv(asProgram) != "" {
		main()
	}
	m.Run()
}

func TestRefusalsFitInAGigabyteOfAddresses(t *testing.T) {
	if underRaceDetector() {
		t.Skip("the race detector reserves terabytes of addresses")
	}
	for want, script := range map[string]string{
		"nested more than": "select * from " + strings.Repeat("(select * from ", 100_000),
		"larger than":      strings.Repeat(" ", 40<<20),
	} {
		cmd := exec.CommandContext(t.Context(), "sh", "-c", `ulimit -v 1048576 && exec "$0" -`, os.Args[0])
		cmd.Env, cmd.Stdin = append(os.Environ(), asProgram+"=1"), strings.NewReader(script)
		if out, err := cmd.CombinedOutput(); !strings.Contains(string(out), want) {
			t.Errorf("want %q, got %v:\n%.500s", want, err, out)
		}
	}
}

func underRaceDetector() bool {
	info, ok := debug.ReadBuildInfo()
	return ok && slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
}
