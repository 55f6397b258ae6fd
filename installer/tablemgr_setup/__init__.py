"""What the scripts in installer/ share. It needs only the standard library."""

import sys

# Any Python can read this file, so that an old one gets an answer instead of a syntax error.
if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("tablemgr needs Python 3.11 or later, and this is " + sys.version.split()[0] + ".")
