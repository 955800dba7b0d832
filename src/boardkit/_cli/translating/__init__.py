"""Finding the texts that need translating, and keeping gettext catalogues of them with Babel."""
