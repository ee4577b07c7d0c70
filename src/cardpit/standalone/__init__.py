"""The edition with no server: the same routes and store, in two web workers under Pyodide.

- `table` runs in the first worker. It has the store, and answers whatever is quick.
- `calculator` runs in the second. It answers the rest from a copy of the store, so that no
  calculation delays a move, and so that one can be stopped by ending its worker.
- `hosting` does for both what Uvicorn does for the server.

The JavaScript that starts them, and that keeps the store, is in `web/static/js/standalone/`.
"""
