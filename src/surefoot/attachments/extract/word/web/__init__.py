"""What the tags of a web page or an e-book leave to style sheets and to the browser."""
