"""Plain frozen values that the rest of fourfold computes and the views draw."""
