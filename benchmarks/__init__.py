"""Commands that measure the product. Each takes the data folder."""
