package network

import "math"

// noFloor lets every sum through addProduct, where a floor of 0 makes it a ReLU.
const noFloor float32 = -math.MaxFloat32

// addProductGo multiplies a vector by a matrix, raises the results to floor, and adds
// them to sum. The assembly does the same operations in the same order.
func addProductGo(sum *vector, in []float32, matrix []vector, floor float32) {
	matrix = matrix[:len(in)]
	for at := 0; at < width; at += 4 {
		var a, b, c, d float32
		for i, x := range in {
			row := (*[4]float32)(matrix[i][at:])
			a += float32(x * row[0])
			b += float32(x * row[1])
			c += float32(x * row[2])
			d += float32(x * row[3])
		}
		for i, product := range [...]float32{a, b, c, d} {
			sum[at+i] += max(product, floor)
		}
	}
}

func dot(u, v *vector) float32 {
	var a, b, c, d float32
	for i := 0; i < width; i += 4 {
		a += float32(u[i] * v[i])
		b += float32(u[i+1] * v[i+1])
		c += float32(u[i+2] * v[i+2])
		d += float32(u[i+3] * v[i+3])
	}
	return (a + b) + (c + d)
}

// exp is e to the x, within 0.01% for x from -30 to 30. The last bits of math.Exp depend on the CPU.
func exp(x float32) float32 {
	x = max(-30, min(x, 30))
	twos := int32(x/math.Ln2+64.5) - 64
	rest := x - float32(float32(twos)*math.Ln2)
	series := float32(1)
	for _, factor := range [...]float32{1. / 4, 1. / 3, 1. / 2, 1} {
		series = 1 + float32(rest*factor*series)
	}
	return float32(series * math.Float32frombits(uint32(twos+127)<<23))
}

// Sigmoid turns log-odds into a chance.
func Sigmoid(logit float32) float32 { return 1 / (1 + exp(-logit)) }
