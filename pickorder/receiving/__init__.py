"""Problems come from Competitive Companion, a browser extension, and become plain folders."""
