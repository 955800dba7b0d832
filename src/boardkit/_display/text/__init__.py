"""A scene drawn in characters, for the terminal and for chat messages. It prints nothing."""
