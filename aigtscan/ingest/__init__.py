"""From paths and standard input to documents: folders, archives, tables and file formats."""
