"""Web pages, with what their tags leave to style sheets and to the browser."""
