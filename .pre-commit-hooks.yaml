- id: hadvise
  name: hadvise
  description: Check Hive scripts. Errors block the commit, and warnings are shown.
  entry: hadvise --quiet
  language: golang
  files: (?i)\.(hql|q|hive)$
  # pre-commit hides what a passing hook prints unless it is verbose.
  verbose: true
  # hadvise uses every core by itself, and reads the project's DDL once for each call.
  require_serial: true
- id: hadvise-fix
  name: hadvise --fix
  description: Apply the safe fixes to Hive scripts, then check them.
  entry: hadvise --quiet --fix
  language: golang
  files: (?i)\.(hql|q|hive)$
  verbose: true
  require_serial: true
- id: hadvise-hosts
  name: hadvise (hosts)
  description: Check the HiveQL in shell scripts, Python, Oozie workflows and Azkaban jobs.
  entry: hadvise --quiet
  language: golang
  files: (?i)\.(sh|bash|ksh|zsh|py|xml|job|flow)$
  verbose: true
  require_serial: true
# A hook takes only files that match both its pattern and its types, and no type stands for *.job or *.flow.
# So the programs that only their #! line marks need a hook of their own.
- id: hadvise-executables
  name: hadvise (executables)
  description: Check the HiveQL in executable shell and Python programs that have no extension.
  entry: hadvise --quiet
  language: golang
  files: (^|/)[^./]+$
  types_or: [shell, python]
  verbose: true
  require_serial: true
