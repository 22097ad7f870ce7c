"""Several periods side by side: each report's figures in columns of their own."""
