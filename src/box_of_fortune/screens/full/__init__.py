"""The full-screen face: line-drawn, coloured and animated."""
