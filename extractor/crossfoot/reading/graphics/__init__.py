"""What a page draws besides text: rules, shading and pictures."""
