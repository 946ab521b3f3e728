"""The guided project without a screen: its steps, the feedback on each, and the report."""
