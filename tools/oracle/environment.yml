# The reference that mlref and the goldens are held to. `make oracle` creates it.
channels:
  - conda-forge
dependencies:
  - python=3.13
  - numpy=2.5.1
  - pandas=2.3.3
  - scikit-learn=1.9.0
  - scipy=1.18.1
  # Workbooks.
  - openpyxl
  - xlrd
  - xlwt
  # What the public notebooks draw with. One of them is labelled for a function that matplotlib 3.11 removed.
  - matplotlib-base=3.11.2
  - seaborn-base
  # The peer of `verify` in benchmarks.
  - ipykernel
  - nbclient
  - nbformat
  - nbval
  - pytest
  - pytest-xdist
  # Linters.
  - mypy
  - pandas-stubs
  - ruff
