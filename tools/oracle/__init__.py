"""The oracle: real NumPy, pandas and scikit-learn, asked what mlref must answer."""
