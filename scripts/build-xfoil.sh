#!/bin/sh
# Builds XFOIL from its author's source, for systems that have no package of it, such as macOS.
# It takes gfortran, a C compiler, pkg-config and libX11, which XFOIL links even when it draws nothing.
set -eu
source=$(cd "${1:?Usage: build-xfoil.sh SOURCE_FOLDER OUTPUT_FOLDER}" && pwd)
mkdir -p "${2:?Name the folder to build in.}"
cd "$2"

# The source's own makefiles name compilers, folders and flags that no longer exist.
x11=$(pkg-config --variable=libdir x11)
# shellcheck disable=SC2046
"${CC:-cc}" -c -O2 -w -std=gnu89 -DUNDERSCORE $(pkg-config --cflags x11) \
  "$source/plotlib/Xwin2.c" "$source/osrc/getosfile.c"

set -- "$source/osrc/osmap.f"
for name in plt_3D plt_base plt_color plt_font plt_old plt_util gw_subs ps_subs set_subs; do
  set -- "$@" "$source/plotlib/$name.f"
done
for name in aread blplot dplot frplot gui iopol modify naca ntcalc plutil pntops polplt profil sort spline \
  userio xbl xblsys xfoil xgdes xgeom xmdes xoper xpanel xplots xpol xqdes xsolve xtcam xutils; do
  set -- "$@" "$source/src/$name.f"
done
gfortran -O -w -std=legacy -fdefault-real-8 -o xfoil "$@" Xwin2.o getosfile.o -L"$x11" -lX11
rm Xwin2.o getosfile.o
