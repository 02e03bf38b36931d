"""Word and OpenDocument files, read as their editors show them."""
