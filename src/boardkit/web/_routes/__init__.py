"""The HTTP and WebSocket routes: what clients send, and what they are answered."""
