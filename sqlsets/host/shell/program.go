package shell

import (
	"path"
	"slices"
	"strings"

	"hadvise/sqlsets/host"
)

// program says which SQL engine a command belongs to.
type program uint8

const (
	otherProgram program = iota
	hiveClient
	// hiveWrapper is a variable, function or script that only its name ties to Hive.
	hiveWrapper
	otherEngine
)

var engines = []string{
	"mysql", "mariadb", "psql", "sqlplus", "spark", "impala", "presto", "trino", "sqlite", "clickhouse", "sqoop", "odps",
	"bteq", "vsql", "sqlcmd", "db2", "snowsql", "kyuubi", "flink", "hbase", "sqlline", "nzsql", "gsql", "doris",
}

func programOf(command string) program {
	command = strings.ToLower(command)
	base := path.Base(command)
	switch {
	case base == "beeline" && strings.Contains(command, "spark"), base == "bq":
		return otherEngine
	case base == "hive" || base == "beeline":
		return hiveClient
	case slices.ContainsFunc(engines, func(engine string) bool { return strings.Contains(base, engine) }):
		return otherEngine
	case host.MentionsHive(base) || host.MentionsHQL(base):
		return hiveWrapper
	}
	return otherProgram
}

// prefixCommands run the command that follows their own arguments.
var prefixCommands = []string{
	"sudo", "nohup", "time", "env", "exec", "command", "timeout", "nice", "setsid", "stdbuf", "xargs",
	"docker", "kubectl", "sshpass", "flock", "runuser",
}

// innerCommand returns the index of the command that sudo, nohup, docker exec or the like runs, or 0.
func (in *interpreter) innerCommand(words []host.Text) int {
	isPrefix := slices.Contains(prefixCommands, path.Base(words[0].String()))
	for i := 1; i < len(words); i++ {
		if slices.Contains([]string{"-u", "-g", "-n", "-c", "--user"}, words[i-1].String()) || isPhrase(words[i]) {
			continue // A user or a container may be called hive too.
		}
		word, rest := words[i].String(), words[i+1:]
		hasOptions := len(rest) == 0 || strings.HasPrefix(rest[0].String(), "-")
		switch kind := programOf(word); {
		case kind != otherProgram && hasOptions && (kind == hiveClient || isPrefix || words[i].IsHole()) && in.runsSQL(rest),
			isPrefix && (in.functions[word] != nil || isLauncher(path.Base(word)) || strings.HasSuffix(word, ".sh")):
			return i
		}
	}
	return 0
}

func isLauncher(name string) bool {
	return slices.Contains(shells, name) || slices.Contains([]string{"ssh", "su", "runuser", "eval"}, name)
}
