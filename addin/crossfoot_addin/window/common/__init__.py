"""What every window shares: looks, inputs, dialogs and background jobs."""
