// Package linalg has the parts of numpy.linalg and numpy.polynomial that a
// course fits curves with: least squares, inverses, polynomials and the product
// of a matrix and a vector. For other algebra, pass an [mlref.Matrix] to gonum.
//
// A least-squares solution is as exact as its condition number allows, here
// and in NumPy, whose last digits change with the BLAS kernel.
// [Solution.Condition] says how many digits to distrust.
package linalg
