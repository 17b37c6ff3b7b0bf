"""What a sheet is still worth: which table or network says so, and the tables kept in memory."""
