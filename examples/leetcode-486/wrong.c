/* Predict the Winner. WRONG: each player always takes the larger end. */
#include <stdio.h>

int main(void) {
    int nums[20], n = 0, totals[2] = {0, 0};
    while (n < 20 && scanf("%*[[,]%d", &nums[n]) == 1) n++;
    for (int left = 0, right = n - 1, turn = 0; left <= right; turn = 1 - turn)
        totals[turn] += nums[left] >= nums[right] ? nums[left++] : nums[right--];
    puts(totals[0] >= totals[1] ? "true" : "false");
    return 0;
}
