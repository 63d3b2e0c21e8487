"""What a user can do: functions from Document to Document."""
