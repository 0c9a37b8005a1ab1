package cli

import "runtime/debug"

// version is set by the linker in a release.
var version string

// currentVersion falls back on what the go command recorded: the tag, or else the commit.
func currentVersion() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "v0.0.0-devel"
}
