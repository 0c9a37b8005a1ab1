# Keeps these examples apart from the DDL of other folders.
exclude: []
