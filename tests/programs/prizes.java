// Right for prizes. Not the "public class Main" that this comment names.
package school.homework;

import java.io.*;
import java.util.*;

class Helper {
    public static class Inner {}
}

public final class Solution {
    public static void main(String[] args) throws IOException {
        StreamTokenizer in = new StreamTokenizer(new BufferedReader(new InputStreamReader(System.in)));
        in.nextToken();
        List<int[]> students = new ArrayList<>();
        for (int left = (int) in.nval; left > 0; left--) {
            int[] student = new int[5];
            for (int k = 0; k < 5; k++) {
                in.nextToken();
                student[k] = (int) in.nval;
            }
            students.add(student);
        }
        students.sort(Comparator.comparingInt(student -> student[0]));
        for (int k = 1; k < 5; k++) {
            int best = 0;
            for (int at = 0; at < students.size(); at++)
                if (students.get(at)[k] > students.get(best)[k]) best = at;
            System.out.print(students.remove(best)[0] + (k < 4 ? " " : "\n"));
        }
    }
}
