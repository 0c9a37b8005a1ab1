package main

// A build with cgo starts its threads through glibc, which reserves 64 MiB of addresses for each.
// Under a ulimit -v of 1 GiB that kills the runtime before any Go code runs. Other builds leave
// this file out.

/*
#include <malloc.h>

#ifdef M_ARENA_MAX
__attribute__((constructor)) static void share_one_arena(void) { mallopt(M_ARENA_MAX, 1); }
#endif
*/
import "C"
