# This makes the examples a project of their own, so that the tests' DDL does not inform them.
version: 1
