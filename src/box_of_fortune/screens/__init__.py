"""What people see. The modules here are written once, on `ui.Ui`; `full` and `plain` are its two faces."""
