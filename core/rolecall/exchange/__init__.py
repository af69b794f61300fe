"""Files and text, in and out. Nothing here touches the library."""
