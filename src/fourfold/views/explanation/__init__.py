"""The explanation of one class: `sections` says what it holds, and `blocks` draws that in each medium."""
