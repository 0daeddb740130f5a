/*
 * Debian and Ubuntu build XFOIL to trap floating-point errors. With graphics off, its plot set-up
 * divides 0 by 0, so every solve dies with SIGFPE. Preloaded, this stands in for the gfortran
 * routine that switches the traps on.
 */
void _gfortran_set_fpe(int traps) { (void)traps; }
