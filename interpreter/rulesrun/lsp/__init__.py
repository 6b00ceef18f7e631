"""The language server: `editing`, spoken as the Language Server Protocol."""
