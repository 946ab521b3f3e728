"""Every kind of figure. `tree_growth.py` is the kind "tree-growth", and names its class FIGURE."""
