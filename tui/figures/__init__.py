"""One file a figure: engine results in, frames out."""
