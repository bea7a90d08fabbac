"""Any screen may use these dialogs and lists."""
