"""The guided project: its checklist, a step, and the report."""
