"""A class over SSH: the roster, the server, and the teacher's report."""
