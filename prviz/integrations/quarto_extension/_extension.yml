# Written by `prviz quarto`. Running that again replaces this file, and keeps it as a backup if it was edited.
title: prviz
version: 1.0.0
quarto-required: ">=1.8.0"
contributes:
  filters:
    # Before Quarto looks for figures, so that it numbers these too.
    - at: pre-ast
      path: prviz.lua
