"""The `eigenkit` command, and all that only it uses. No notebook imports this package."""

import sys

# If this package can be imported, Jupyter's checker of JSON spends over a second building parsers
# for a kind of address that no notebook has. It is optional, and None makes its import fail.
sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
