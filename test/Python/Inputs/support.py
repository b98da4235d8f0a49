"""What the tests of the Python package share."""

import tempfile
import unittest
from pathlib import Path

import ridge


class Case(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def refuses(self, pattern, function, *args, **kwargs):
        with self.assertRaisesRegex(ridge.Error, pattern):
            function(*args, **kwargs)
