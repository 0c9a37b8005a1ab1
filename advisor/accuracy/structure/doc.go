// Package structure checks the verdicts on a query's structure against those of real Hive. It has only tests;
// docs/compiler.md describes them.
package structure
