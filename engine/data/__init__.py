"""Where rows come from: bundled data sets, simulated worlds and users' tables."""
