// Names the version of blst's Go binding whose tests run on our archive.
module programs

go 1.21

require github.com/supranational/blst v0.3.17
