#!/bin/sh
# Regenerates advisor/session/settings.tsv from the real classes. Needs Maven and Java 17.
set -eu
cd "$(dirname "$0")"
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

# Each Hive release, with a Hadoop and a Tez that it runs on.
while read -r label hive hadoop tez; do
  mvn -q -B -Dhive="$hive" -Dhadoop="$hadoop" -Dtez="$tez" \
    dependency:build-classpath -Dmdep.outputFile="$work/$label" </dev/null
done <<RELEASES
1.2 1.2.2 2.7.7 0.9.2
2.3 2.3.10 2.10.2 0.9.2
3.1 3.1.3 3.1.0 0.9.2
4.0 4.0.1 3.3.6 0.10.4
4.1 4.1.0 3.4.1 0.10.5
RELEASES

java Settings.java ../../../advisor/session/settings.tsv "$work"/*
