module example.com/selection

go 1.26.0

require darkchess v0.0.0

replace darkchess => ../..
