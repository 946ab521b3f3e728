"""The course. Content only: one Markdown file a lesson."""
