"""The methods of Gábor, Gyenes and Lőrincz (2005) and of Means et al. (2004), as published."""
