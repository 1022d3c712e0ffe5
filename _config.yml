# The repository's URL is not set here: book/_tools/repository.py reads BOOK_REPOSITORY_URL.
title: The Perceptron
author: The Perceptron book's authors
copyright: ""
only_build_toc_files: true
exclude_patterns: [".*", tests, perceptron_helpers, dist, README.md, CONTRIBUTING.md]

execute:
  execute_notebooks: "off"

parse:
  myst_enable_extensions: [amsmath, colon_fence, deflist, dollarmath]

latex:
  use_jupyterbook_latex: false

repository:
  url: ""

sphinx:
  extra_extensions:
    - sphinx.ext.autodoc
    - sphinx.ext.napoleon
    - sphinx_exercise
    - sphinx_proof
    - sphinx-mathjax-offline
  recursive_update: true
  config:
    language: en
    myst_heading_anchors: 3
    html_theme_options:
      # Without this, sphinx-book-theme 1.3.0 shows two search boxes and a dead menu on phones.
      navbar_persistent: []
