"""The reference classifier and its mistaken variants. Never shipped to students."""
