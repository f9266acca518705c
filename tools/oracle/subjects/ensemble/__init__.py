"""Forests, bagging, boosting, voting and stacking."""
