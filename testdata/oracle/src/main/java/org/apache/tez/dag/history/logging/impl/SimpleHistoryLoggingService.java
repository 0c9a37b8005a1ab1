package org.apache.tez.dag.history.logging.impl;

import hadvise.oracle.TezTap;

/** Tez 0.10's local mode takes no history service but its default, so the tap takes the default's name. */
public final class SimpleHistoryLoggingService extends TezTap {}
